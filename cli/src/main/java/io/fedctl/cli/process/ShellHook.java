package io.fedctl.cli.process;

import io.fedctl.patch.move.MoveHook;
import java.util.Map;

/** The command of {@code --before-move} or {@code --before-release}. */
public record ShellHook(ShellCommand command) implements MoveHook {
    @Override
    public void run(Call call) throws InterruptedException {
        command.run(Map.of(
                "FEDCTL_OPERATION", call.operation().toString(),
                "FEDCTL_KIND", call.workload().kind(),
                "FEDCTL_NAMESPACE", call.workload().namespace(),
                "FEDCTL_NAME", call.workload().name(),
                "FEDCTL_FROM", String.join(",", call.from()),
                "FEDCTL_TO", String.join(",", call.to())));
    }
}
