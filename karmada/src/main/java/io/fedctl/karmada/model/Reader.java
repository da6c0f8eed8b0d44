package io.fedctl.karmada.model;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import java.util.List;

/** Answers probes. A forecast's reads the fleet, and the reconciler's has its plan ask, so that both run the same rules. */
public interface Reader {
    /** For a state that has only its bindings and clusters. */
    Reader NONE = probe -> Answer.unreadable(new ReadFailure(ReadFailure.Type.NOT_SAVED, "it was not read"));

    Answer<List<Resource>> read(Probe probe);

    default Answer<Work> workOf(Binding binding, String cluster) {
        return read(new Probe.WorkOf(binding, cluster)).map(works -> new Work(works.get(0)));
    }

    /** The object as its owner wrote it. */
    default Answer<Resource> templateOf(Binding binding) {
        return read(new Probe.Template(binding)).map(templates -> templates.get(0));
    }
}
