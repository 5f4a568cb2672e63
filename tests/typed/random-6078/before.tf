resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  type = "Opaque"
  data = { user = "bob" }
  dynamic "timeouts" {
    for_each = ["2m"]
    content {
      create = timeouts.value
    }
  }
}
