package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.TolerationEdit;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tolerate",
        header = "Add a toleration to a placement policy, update it or remove it.",
        customSynopsis = "  fedctl tolerate POLICY-TYPE/NAME KEY[=VALUE][:EFFECT][-]... [FLAG...]",
        description =
                "POLICY-TYPE is propagationpolicy (pp), clusterpropagationpolicy (cpp) or Open Cluster Management's placement."
                        + " With a value the operator is Equal, and without one Exists. A final dash removes the tolerations that match."
                        + " Running it twice is no error. On Karmada it returns once the bindings carry the toleration, or warns after 5s.",
        footer = {
            "  fedctl tolerate propagationpolicy/web -n shop maintenance:NoExecute --seconds 600",
            "  fedctl tolerate propagationpolicy/web -n shop maintenance-"
        })
final class TolerateCommand extends ChangeCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            order = 1,
            paramLabel = "NAME",
            description = "The policy's namespace. Default: the context's.")
    String namespace = "";

    @Option(names = "--seconds", order = 2, paramLabel = "N", description = "Tolerate the taint for only this long.")
    @Nullable
    Long seconds;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        List<String> words = new ArrayList<>(arguments);
        if (!words.isEmpty()) {
            words.addAll(0, List.of(words.remove(0).split("/", 2)));
        }
        if (words.size() < 3) {
            throw new FedctlException(
                    "name a policy and at least one toleration, as in: propagationpolicy/web maintenance:NoExecute");
        }
        if (seconds != null && seconds < 0) {
            throw new FedctlException("--seconds must not be negative");
        }
        ResourceType type = Platforms.policyType(words.get(0));
        String name = Ref.requireSegment("name", words.get(1));
        Platform platform = Platforms.owning(type);
        TolerationEdit tolerations =
                TolerationEdit.parse(words.subList(2, words.size()), seconds, platform.rules(), platform.policies());
        return fleet -> fleet.tolerate(type, namespace, name, tolerations);
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return arguments.isEmpty()
                ? Platforms.all().stream()
                        .flatMap(platform -> platform.policies().types().stream())
                        .map(type -> type.singular() + "/")
                : Stream.empty();
    }
}
