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

resource "kubernetes_service_v1" "test" {
  metadata {
    name = "demo"
  }
  spec {
    port {
      name = "a"
      port = 80
    }
    port {
      name        = "b"
      port        = 81
      target_port = data.kubernetes_config_map_v1.source.metadata[0].labels == null ? null : "90"
    }
  }
}
