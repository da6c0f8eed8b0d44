package io.fedctl.patch.run;

import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import java.util.List;

/** Which objects a command is about. */
public sealed interface Selection {
    /** Objects by name, in the order asked for. */
    record Named(List<Ref> refs) implements Selection {
        public Named {
            refs = refs.stream().distinct().toList();
        }
    }

    /** The objects of a type that a selector matches. */
    record Matching(ResourceType type, Selector selector) implements Selection {}

    /** Objects of one cluster-scoped type by name. */
    static Selection named(ResourceType type, List<String> names) {
        return new Named(names.stream().map(name -> new Ref(type, "", name)).toList());
    }

    /** Whether it is every object of a type. */
    default boolean isAll() {
        return this instanceof Matching matching
                && matching.selector().toString().isEmpty();
    }

    /** The types among the objects. */
    default List<ResourceType> types() {
        return this instanceof Matching matching
                ? List.of(matching.type())
                : ((Named) this).refs().stream().map(Ref::type).distinct().toList();
    }
}
