resource "kubernetes_config_map_v1" "source" {
  metadata {
    name   = "demo"
    labels = { team = "blue" }
  }
  data = { k = "v" }
}

data "kubernetes_config_map_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_config_map_v1.source]
}

resource "terraform_data" "test" {
  input = data.kubernetes_config_map_v1.source.metadata[0].labels
}

resource "kubernetes_secret_v1" "after" {
  metadata {
    name   = "demo"
    labels = terraform_data.test.output
  }
}
