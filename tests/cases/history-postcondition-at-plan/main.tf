resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "1" }
  }
  lifecycle {
    postcondition {
      condition     = self.object.data.a == "2"
      error_message = "a is ${self.manifest.data.a}."
    }
  }
}
