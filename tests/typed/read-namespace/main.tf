resource "kubernetes_namespace_v1" "source" {
  metadata {
    name   = "demo"
    labels = { a = "b" }
  }
}

data "kubernetes_namespace_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_namespace_v1.source]
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = data.kubernetes_namespace_v1.source.metadata[0].labels
  }
}
