resource "terraform_data" "name" {
  input            = "demo"
  triggers_replace = 2
}

resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = terraform_data.name.output, namespace = "default" }
    data       = { a = "1" }
  }
}
