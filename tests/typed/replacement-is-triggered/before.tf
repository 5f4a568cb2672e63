resource "terraform_data" "late" {
  input = "a"
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name = "demo"
  }
  data = { a = "none" }
}
