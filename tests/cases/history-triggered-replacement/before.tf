resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "demo", namespace = "default" }
    data       = { a = "1" }
    immutable  = true
  }
  lifecycle {
    replace_triggered_by = [terraform_data.revision]
  }
}

resource "terraform_data" "revision" {
  input = 1
}
