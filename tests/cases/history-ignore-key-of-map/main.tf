resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = tomap({ a = "2", b = "2", c = "2" })
  }
  lifecycle {
    ignore_changes = [manifest.data["a"], manifest.data["c"]]
  }
}
