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

resource "terraform_data" "test" {
  input = flatten([for s in data.kubernetes_endpoints_v1.source.subset : [for a in s.address : a.ip]])
}
