resource "kubernetes_endpoints_v1" "source" {
  metadata {
    name = "demo"
  }
  subset {
    address {
      ip = "192.0.2.1"
    }
    port {
      port = 443
    }
  }
}

data "kubernetes_endpoints_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_endpoints_v1.source]
}

resource "kubernetes_config_map_v1" "test" {
  metadata {
    name = "demo"
  }
  data = { ip = tolist(tolist(data.kubernetes_endpoints_v1.source.subset)[0].address)[0].ip }
}
