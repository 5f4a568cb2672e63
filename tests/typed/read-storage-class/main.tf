resource "kubernetes_storage_class_v1" "source" {
  metadata {
    name = "demo"
  }
  storage_provisioner = "example.test/a"
  allowed_topologies {
    match_label_expressions {
      key    = "zone"
      values = ["a"]
    }
  }
}

data "kubernetes_storage_class_v1" "source" {
  metadata {
    name = "demo"
  }
  depends_on = [kubernetes_storage_class_v1.source]
}

resource "terraform_data" "test" {
  input = try(jsonencode(data.kubernetes_storage_class_v1.source.allowed_topologies), "none")
}
