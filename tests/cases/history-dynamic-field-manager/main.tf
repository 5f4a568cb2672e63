resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "2" }
  }
  dynamic "field_manager" {
    for_each = [true]
    content {
      force_conflicts = field_manager.value
    }
  }
}
