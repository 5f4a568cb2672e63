import {
  to = kubernetes_manifest.test
  id = "apiVersion=v1,kind=Configmap,namespace=default,name=demo"
}

resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "1" }
  }

}
