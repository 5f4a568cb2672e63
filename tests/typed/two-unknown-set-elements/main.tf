resource "terraform_data" "late" {
  input = "a"
}

resource "terraform_data" "other" {
  input = "b"
}

resource "kubernetes_service_account_v1" "test" {
  metadata {
    name = "demo"
  }
  image_pull_secret {
    name = terraform_data.late.output
  }
  image_pull_secret {
    name = terraform_data.other.output
  }
}
