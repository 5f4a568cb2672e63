resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "1" }
  }
  type = "Opaque"
}
