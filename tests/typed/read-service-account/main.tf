resource "kubernetes_service_account_v1" "source" {
  metadata {
    name = "demo"
  }
  image_pull_secret {
    name = "a"
  }
}

data "kubernetes_service_account_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_service_account_v1.source]
}

resource "terraform_data" "test" {
  input = try(jsonencode([for k, v in data.kubernetes_service_account_v1.source.metadata[0] : v if contains(["annotations", "labels", "generate_name", "namespace"], k)]), "none")
}
