use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "cluster-unreachable",
    owner: Owner::Configuration,
    summary: "The provider has no cluster to ask while planning.",
    explanation: "The provider reads schemas from the cluster during the plan. Its settings are missing, or come \
        from a cluster that the same run creates.",
    what_to_do: "Create the cluster in an earlier run, with `-target` or from another root module.",
    examples: &[ErrorText("Failed to construct REST client", "cannot create REST client: no client config")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InPlanError(
        &[
            "Failed to construct REST client",
            "cannot create REST client",
            "no client config",
            "failed to validate provider configuration",
        ],
        in_words,
    ),
    InClusterError(&["no configuration has been provided"], in_words),
];

fn in_words(error: &ManifestError<'_>) -> Finding {
    with_settings(error.finding(&CAUSE, "the provider has no cluster to ask while planning"), error)
}

/// Says where the provider's `host` comes from, if its block is among the inputs.
pub fn with_settings(finding: Finding, error: &ManifestError<'_>) -> Finding {
    let outline = &error.reported.context.outline;
    let blocks = outline.files.iter().flat_map(|file| file.body().blocks_of("provider"));
    let mut blocks = blocks.filter(|block| {
        error
            .reported
            .provider()
            .map_or(["kubernetes", "helm", "kubectl"].contains(&block.label(0)), |it| it == block.label(0))
    });
    let Some(block) = blocks.next() else {
        let missing = match error.reported.provider() {
            Some("kubectl") => {
                "Give `provider \"kubectl\"` its own `host` and credentials, with `load_config_file = false`. It does not share another provider's."
            }
            _ => {
                "If the cluster exists, give this resource's provider a block with a `config_path` or a `host`. It does not read `~/.kube/config` or `KUBECONFIG` by itself."
            }
        };
        let advice = finding.cause.what_to_do;
        return finding.advising(missing).advising(advice);
    };
    let inner = block.body.blocks_of("kubernetes").next().map_or(&block.body, |it| &it.body);
    let host = inner.get("host").or_else(|| inner.get("kubernetes")?.get("host"));
    let source = host.and_then(|it| it.references().into_iter().next()).map(|(reference, _)| reference);
    let finding = finding.written_at(Some(host.map_or(block.opening(), |it| it.span)));
    match source {
        Some(source) if source.starts_with("data.") => {
            let why = "which is not read until apply while the cluster has a change pending";
            let explanation =
                format!("The provider's `host` is {}, {why}. Until then the provider has no settings.", code(source));
            finding.explained(explanation).advising(super::localhost_fallback::CAUSE.what_to_do)
        }
        Some(source) => {
            let explanation = format!(
                "The provider's `host` comes from {}. While that is unknown or empty, the provider has no settings.",
                code(source)
            );
            finding.explained(explanation).advising(CAUSE.what_to_do)
        }
        None => finding.advising(
            "Check that the provider's `config_path` or `host` is set, and that the file exists while planning.",
        ),
    }
}
