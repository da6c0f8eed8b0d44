package io.fedctl.api.plan;

import io.fedctl.api.text.Field;
import io.fedctl.api.text.Source;
import java.util.List;

/** A named set of rules that state what taints, labels and annotations objects should have. */
public final class TaintPlan {
    private final String name;
    private final List<Rule> rules;
    private final List<String> warnings;

    TaintPlan(String name, List<Rule> rules, List<String> warnings) {
        this.name = name;
        this.rules = List.copyOf(rules);
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Reads the plans in a file: TaintPlans, sealer's plugins and hosts, or an RKE {@code cluster.yml}. Other
     * documents are passed over.
     *
     * @param rkeLabels the policy for RKE's files, which cannot state one
     */
    public static List<TaintPlan> read(Source source, LabelPolicy rkeLabels) {
        List<Field> documents = Field.foreignDocuments(source);
        boolean own = documents.stream().anyMatch(TaintPlanReader::recognises);
        return (own ? Field.documents(source) : documents)
                .stream()
                        .flatMap(document -> TaintPlanReader.read(document)
                                .or(() -> SealerReader.read(document))
                                .or(() -> RkeReader.read(document, rkeLabels))
                                .stream())
                        .toList();
    }

    /** The name under which the plan owns the taints that it adds. */
    public String name() {
        return name;
    }

    List<Rule> rules() {
        return rules;
    }

    List<String> warnings() {
        return warnings;
    }
}
