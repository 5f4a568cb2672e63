resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "apps/v1"
    kind       = "Deployment"
    metadata   = { name = "demo", namespace = "default" }
    spec = {
      replicas        = 1
      minReadySeconds = 1
      selector        = { matchLabels = { app = "demo" } }
      template = {
        metadata = { labels = { app = "demo" } }
        spec     = { containers = [{ name = "web", image = "a", env = [{ name = "B", value = "1" }, { name = "A", value = "1" }], ports = [{ containerPort = 443, name = "s" }, { containerPort = 80, name = "h" }] }] }
      }
    }
  }

}
