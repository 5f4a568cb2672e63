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

resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  type = data.kubernetes_config_map_v1.source.metadata[0].labels == null ? "Opaque" : "example.test/a"
  lifecycle {
    create_before_destroy = true
  }
}
