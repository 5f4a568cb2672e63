resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "r10251.example.test/v1"
    kind = "Widget"
    metadata = {
      name = "demo"
      namespace = "default"
    }
    spec = {
      lambda = []
    }
  }
}
