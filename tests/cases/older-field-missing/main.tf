resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "batch/v1"
    kind       = "CronJob"
    metadata   = { name = "demo", namespace = "default" }
    spec       = { schedule = "* * * * *", jobTemplate = { spec = { podReplacementPolicy = "Failed", template = { spec = { restartPolicy = "Never", containers = [{ name = "a", image = "a" }] } } } } }
  }
}
