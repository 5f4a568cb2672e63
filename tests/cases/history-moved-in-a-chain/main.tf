moved {
  from = kubernetes_manifest.b
  to   = kubernetes_manifest.test
}

moved {
  from = kubernetes_manifest.a
  to   = kubernetes_manifest.b
}

resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "2" }
  }

}
