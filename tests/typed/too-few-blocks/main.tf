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

resource "kubernetes_role_binding_v1" "test" {
  metadata {
    name = "demo"
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = "reader"
  }
  dynamic "subject" {
    for_each = flatten([for s in data.kubernetes_endpoints_v1.source.subset : [for a in s.address : a.ip]])
    content {
      kind = "User"
      name = subject.value
    }
  }
}
