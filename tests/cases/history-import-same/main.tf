import {
  to = kubernetes_manifest.test
  id = "apiVersion=v1,kind=ConfigMap,namespace=default,name=demo"
}

resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default", labels = { x = "1" } }
    data       = { a = "1" }
  }

}
