resource "terraform_data" "late" {
  input = ["53"]
}

resource "kubernetes_network_policy_v1" "test" {
  metadata {
    name   = "demo"
    labels = { revision = "2" }
  }
  spec {
    policy_types = ["Egress"]
    pod_selector {
      match_labels = { app = "web" }
    }
    egress {
      dynamic "ports" {
        for_each = terraform_data.late.output
        content {
          port = ports.value
        }
      }
      to {
        ip_block {
          cidr = "192.0.2.0/24"
        }
      }
    }
  }
}
