resource "kubernetes_secret_v1" "source" {
  metadata {
    name = "demo"
  }
  data = { a = "b" }
}

data "kubernetes_secret_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_secret_v1.source]
}

resource "terraform_data" "test" {
  input = [data.kubernetes_secret_v1.source.binary_data == null, data.kubernetes_secret_v1.source.metadata[0].labels == null]
}
