resource "kubernetes_secret_v1" "old" {
  metadata {
    name   = "demo"
    labels = { revision = "1" }
  }
  type = "Opaque"
}
