resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "r8044.example.test/v1"
    kind = "Widget"
    metadata = {
      name = "demo"
      namespace = "default"
    }
    spec = {
      gamma = []
    }
  }
}
