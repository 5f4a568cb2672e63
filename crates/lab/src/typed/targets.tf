# The resources of generated typed cases. Each `<<a|b|c>>` is a place that takes one of those values.

resource "kubernetes_config_map_v1" "test" {
  metadata {
    name        = "demo"
    namespace   = "kube-public"
    labels      = <<null|{}|{ a = "1" }|{ a = "2", b = "3" }>>
    annotations = { note = <<"x"|"y"|""|null>> }
  }
  data      = <<null|{ k = "v" }|{ k = "w", l = "" }>>
  immutable = <<null|false|true>>
}

resource "kubernetes_secret_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = <<"1"|"2">> }
  }
  type = <<null|"Opaque"|"example.test/token">>
  data = { user = <<"alice"|"bob">> }
  dynamic "timeouts" {
    for_each = <<[]|["2m"]>>
    content {
      create = timeouts.value
    }
  }
}

resource "kubernetes_service_v1" "test" {
  metadata {
    name        = "demo"
    annotations = <<null|{ a = "1" }>>
  }
  spec {
    selector                    = <<null|{ app = "web" }|{ app = "db" }>>
    publish_not_ready_addresses = <<null|false|true>>
    external_ips                = <<null|["192.0.2.1"]|["192.0.2.1", "192.0.2.2"]>>
    port {
      name        = "http"
      port        = <<80|8000>>
      protocol    = <<null|"TCP"|"UDP">>
      target_port = <<null|"8080"|"9090">>
    }
    dynamic "port" {
      for_each = <<[]|[81]|[81, 82]>>
      content {
        name = "p${port.value}"
        port = port.value
      }
    }
  }
}

resource "kubernetes_service_account_v1" "test" {
  metadata {
    name   = "demo"
    labels = <<null|{ a = "1" }>>
  }
  automount_service_account_token = <<null|true|false>>
  image_pull_secret {
    name = <<"one"|"two">>
  }
  dynamic "image_pull_secret" {
    for_each = <<[]|["one"]|["three", "four"]>>
    content {
      name = image_pull_secret.value
    }
  }
}

resource "kubernetes_endpoints_v1" "test" {
  metadata {
    name      = "demo"
    namespace = "kube-public"
    labels    = { revision = <<"1"|"2">> }
  }
  subset {
    address {
      ip       = <<"192.0.2.1"|"192.0.2.2">>
      hostname = <<null|"a"|"b">>
    }
    dynamic "address" {
      for_each = <<[]|["192.0.2.7"]|["192.0.2.7", "192.0.2.8"]>>
      content {
        ip = address.value
      }
    }
    port {
      port     = <<443|8443>>
      protocol = <<null|"TCP"|"UDP">>
    }
  }
}

resource "kubernetes_network_policy_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = <<"1"|"2">> }
  }
  spec {
    policy_types = <<["Egress"]|["Ingress", "Egress"]>>
    pod_selector {
      match_labels = <<null|{ app = "web" }|{ app = "db" }>>
    }
    egress {
      dynamic "ports" {
        for_each = <<[]|["53"]|["53", "443"]>>
        content {
          port = ports.value
        }
      }
      to {
        ip_block {
          cidr   = <<"192.0.2.0/24"|"192.0.2.0/25">>
          except = <<null|[]|["192.0.2.1/32"]>>
        }
      }
    }
  }
}

resource "kubernetes_role_v1" "test" {
  metadata {
    name   = "demo"
    labels = <<null|{ a = "1" }>>
  }
  rule {
    api_groups     = <<[""]|["", "apps"]>>
    resources      = ["configmaps", <<"secrets"|"pods"|"configmaps">>]
    verbs          = <<["get"]|["get", "list"]|["watch"]>>
    resource_names = <<null|[]|["one"]>>
  }
}

resource "kubernetes_role_binding_v1" "test" {
  metadata {
    name = "demo"
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = <<"reader"|"writer">>
  }
  subject {
    kind      = "ServiceAccount"
    name      = <<"app"|"job">>
    namespace = <<null|"default"|"kube-public">>
  }
  dynamic "subject" {
    for_each = <<[]|["ops"]|["ops", "dev"]>>
    content {
      kind      = "Group"
      name      = subject.value
      api_group = "rbac.authorization.k8s.io"
    }
  }
}

resource "kubernetes_cluster_role_v1" "test" {
  metadata {
    name        = "demo"
    annotations = { note = <<"x"|"y">> }
  }
  dynamic "rule" {
    for_each = <<["pods"]|["pods", "nodes"]|["secrets"]>>
    content {
      api_groups = [""]
      resources  = [rule.value]
      verbs      = <<["get"]|["get", "list"]>>
    }
  }
}

resource "kubernetes_deployment_v1" "test" {
  wait_for_rollout = false
  metadata {
    name   = "demo"
    labels = <<null|{ a = "1" }>>
  }
  spec {
    replicas          = <<null|"1"|"3">>
    min_ready_seconds = <<null|0|5>>
    selector {
      match_labels = { app = "demo" }
    }
    template {
      metadata {
        labels      = { app = "demo" }
        annotations = <<null|{ sum = "1" }|{ sum = "2" }>>
      }
      spec {
        node_selector = <<null|{ disk = "ssd" }>>
        container {
          name  = "app"
          image = <<"app:1"|"app:2">>
          args  = <<null|[]|["serve"]|["serve", "--fast"]>>
          tty   = <<null|false|true>>
          dynamic "env" {
            for_each = <<{}|{ A = "1" }|{ A = "2", B = "" }>>
            content {
              name  = env.key
              value = env.value
            }
          }
          resources {
            limits = <<null|{ cpu = "1" }|{ cpu = "2" }>>
          }
        }
      }
    }
  }
}

resource "kubernetes_ingress_v1" "test" {
  metadata {
    name        = "demo"
    annotations = <<null|{ a = "1" }>>
  }
  spec {
    ingress_class_name = <<null|"one"|"two">>
    dynamic "tls" {
      for_each = <<[]|["a.example.test"]>>
      content {
        hosts = [tls.value]
      }
    }
    rule {
      host = <<null|"a.example.test"|"b.example.test">>
      http {
        path {
          path      = <<"/"|"/api">>
          path_type = <<null|"Prefix">>
          backend {
            service {
              name = "web"
              port {
                number = <<80|81>>
              }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_priority_class_v1" "test" {
  metadata {
    name = "demo"
  }
  value             = <<100|200>>
  description       = <<null|""|"one"|"two">>
  preemption_policy = <<null|"Never">>
}

resource "kubernetes_storage_class_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = <<"1"|"2">> }
  }
  storage_provisioner    = <<"example.test/a"|"example.test/b">>
  parameters             = <<null|{ a = "1" }|{ a = "2" }>>
  mount_options          = <<null|["ro"]|["ro", "sync"]>>
  allow_volume_expansion = <<null|true|false>>
}

resource "kubernetes_pod_disruption_budget_v1" "test" {
  metadata {
    name   = "demo"
    labels = <<null|{ a = "1" }>>
  }
  spec {
    min_available = <<"1"|"50%">>
    selector {
      match_labels = { app = <<"web"|"db">> }
    }
  }
}

resource "terraform_data" "test" {
  input            = <<null|"one"|"two">>
  triggers_replace = <<null|"one"|"two">>
}
