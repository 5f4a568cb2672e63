resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "1" }
  }
  wait {
    fields = { "data.a" = "^2$" }
  }
  timeouts {
    create = "2s"
  }
}
