use morphscope_cty::Path;
use morphscope_terraform::Action;
use morphscope_terraform::read::Plan;
use morphscope_terraform_output::dump::Dump;
use morphscope_terraform_output::{Log, Plain, ShownPlan, Tool, errors, versions};

use crate::random::Random;

const PLAN: &str = r#"
  # a_b.drifted has changed
  ~ resource "a_b" "drifted" {
      ~ n = 1 -> 2
    }

  # module.m.data.a_b.zones will be read during apply
  # (depends on a resource or a module with changes pending)
 <= data "a_b" "zones" {
      + names = (known after apply)
    }

  # module.m.a_b.pick["x"] must be replaced
+/- resource "a_b" "pick" {
      ~ input  = [
          - "a",
            "b",
        ] -> (known after apply) # forces replacement
      ~ policy = jsonencode(
          ~ {
              + k = 1
            }
        )
      ~ script = <<-EOT
            keep
          - old
          + new
        EOT
      ~ tags   = {
          - "a b" = "c" -> null
            # (2 unchanged elements hidden)
        }
      ~ list   = null -> [
          + {
              + on = true
            },
        ]

      + rule {
          + port = 80
        }
      + rule {}
    }

Plan: 1 to add, 0 to change, 1 to destroy.
"#;

#[test]
fn a_shown_plan_gives_both_sides_of_each_change() {
    for margin in ["", "job 12 | "] {
        let text: String = PLAN.lines().map(|line| format!("{margin}{line}\n")).collect();
        let shown =
            ShownPlan::read(&Plain::new(&format!("{margin}Terraform will perform the following actions:\n{text}")));
        let [read, replaced] = &shown.changes[..] else { panic!("{shown:?}") };
        assert_eq!((read.action, read.reason), (Action::Read, Some("read_because_dependency_pending")));
        assert_eq!(
            replaced.before.to_string(),
            r#"{ input = ["a", "b"], list = null, policy = "{}", script = "keep\nold\n", tags = { "a b" = "c" } }"#
        );
        assert_eq!(
            replaced.after.to_string(),
            r#"{ input = (known after apply), list = [{ on = true }], policy = "{\"k\":1}", rule = [{ port = 80 }, {}], script = "keep\nnew\n", tags = {} }"#
        );
        assert_eq!(
            (&Vec::from_iter(replaced.forced_at.iter().map(ToString::to_string))[..], &replaced.partial[..]),
            (&["input".to_owned()][..], &["tags".to_owned()][..])
        );

        let plan =
            Plan::read(&morphscope_syntax::Source::new(Default::default(), "plan.json", shown.to_json().to_string()))
                .unwrap();
        let change = plan.change(r#"module.m.a_b.pick["x"]"#).unwrap();
        assert_eq!((change.action, change.after().unwrap()), (Action::CreateThenDelete, replaced.after.clone()));
    }
}

#[test]
fn both_forms_of_a_recorded_trace_give_the_request_and_the_response() {
    for text in [
        include_str!("../../../tests/pastes/log-trace-3.1.0.txt"),
        include_str!("../../../tests/pastes/log-trace-2.11.0.txt"),
    ] {
        let plain = Plain::new(text);
        let [.., request, response] = &Log::read(&plain).messages[..] else { panic!("no traffic") };
        let spec =
            |body: &str| serde_json::from_str::<serde_json::Value>(body).unwrap()["spec"]["template"]["spec"].take();
        assert_eq!(request.request.as_ref().unwrap().0, "PATCH");
        assert_eq!(spec(&request.body)["env"], serde_json::json!([]));
        assert_eq!((spec(&response.body).get("env"), &response.request), (None, &None));
        assert_eq!(request.transaction, response.transaction);
    }
}

#[test]
fn a_recorded_debug_log_gives_the_type_and_the_manifest() {
    let plain = Plain::new(include_str!("../../../tests/pastes/log-debug-3.1.0.txt"));
    let logged = Log::read(&plain).types[0];
    assert_eq!(logged.mentions("kind", "RunnerDeployment"), Some(true));
    assert!(logged.ty().unwrap().attributes().unwrap().contains_key("spec"));
    assert_eq!(logged.manifest().unwrap().at(&Path::attrs(["spec", "replicas"])).unwrap().to_string(), "1");
}

#[test]
fn versions_are_read_in_every_form() {
    let text = "### Terraform Version, Provider Version and Kubernetes Version\nTerraform version: v1.3.0\n\
        Kubernetes provider version: ~>2.20\nKubernetes version: 1.27 (managed)\n### OpenTofu Version\n```\n1.8.1\n```\n\
        + provider registry.terraform.io/hashicorp/aws v4.30.0\nterraform apply 1.5\n\
        Stack trace from the terraform-provider-kubernetes_v2.8.0_x5 plugin:";
    let provider = |name: &str| Tool::Provider(Some(name.to_owned()));
    let found: Vec<_> =
        versions(&Plain::new(text)).into_iter().map(|found| (found.of, found.text, found.ran)).collect();
    let wanted = [
        (Tool::Terraform, "1.3.0", false),
        (provider("kubernetes"), "~> 2.20", false),
        (Tool::Kubernetes, "1.27", false),
        (Tool::OpenTofu, "1.8.1", false),
        (provider("aws"), "4.30.0", false),
        (provider("kubernetes"), "2.8.0", true),
    ];
    assert_eq!(found, wanted.map(|(tool, text, ran)| (tool, text.to_owned(), ran)));
}

#[test]
fn shuffled_pieces_of_output_are_read_without_a_panic() {
    let texts = [PLAN, include_str!("../../../tests/pastes/plan-in-colour.txt"), include_str!("errors.rs")];
    let mut random = Random(11);
    for _ in 0..300 {
        let mut piece = || {
            let text = texts[random.below(texts.len())];
            let start = text.floor_char_boundary(random.below(text.len()));
            text[start..text.floor_char_boundary(start + random.below(300))].to_owned()
                + ["", "é", "\n", "│"][random.below(4)]
        };
        let text: String = (0..8).map(|_| piece()).collect();
        let plain = Plain::new(&text);
        let lines = text.lines().count();
        assert!(errors(&plain).iter().all(|error| (1..=lines).contains(&error.line)), "{text}");
        assert!(ShownPlan::read(&plain).changes.iter().all(|change| *change.lines.end() <= lines));
        assert!(versions(&plain).iter().all(|version| version.line <= lines));
        assert!(Dump::find_all(&text).iter().all(|dump| text.get(dump.range.clone()).is_some()));
    }
}
