resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "example.test/v1"
    kind       = "Widget"
    metadata   = { name = "demo", namespace = "default" }
    spec       = { items = [{ n = 10, v = "a" }, { n = 9, v = "a" }] }
  }

}
