resource "kubernetes_secret_v1" "test" {
  metadata {
    name        = "demo"
    annotations = { at = timestamp() }
  }
}
