resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata   = { name = "demo", namespace = "default" }
    spec = {

      selector = { matchLabels = { app = "demo" } }
      template = {
        metadata = { labels = { app = "demo" } }
        spec     = { containers = [{ name = "web", image = "b" }] }
      }
    }
  }

}
