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

resource "kubernetes_role_binding_v1" "test" {
  metadata {
    name = "demo"
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = "reader"
  }
  subject {
    kind = "User"
    name = try(data.kubernetes_config_map_v1.source.metadata[0].labels.team, null)
  }
}
