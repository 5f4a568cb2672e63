resource "terraform_data" "late" {
  input = 1
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name = "demo"
  }
  count = terraform_data.late.output
}
