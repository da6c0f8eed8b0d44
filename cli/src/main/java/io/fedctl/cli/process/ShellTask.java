package io.fedctl.cli.process;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.patch.move.ClusterTask;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A roll's COMMAND or {@code --check}. Each line of its output starts with the cluster's name, as several may run at once. */
public record ShellTask(List<String> argv, Environment environment, Consumer<String> output) implements ClusterTask {
    @Override
    public void run(String cluster) throws InterruptedException {
        ShellCommand.of(argv, environment, line -> output.accept("[" + cluster + "] " + line))
                .run(Map.of("FEDCTL_CLUSTER", cluster));
    }

    /** Refuses a program that is not there, so that a typing error does not show only once a cluster is drained. */
    public ShellTask requireProgram() {
        String program = argv.get(0);
        if (Programs.find(program).isEmpty()) {
            throw new FedctlException("cannot run " + Words.quote(program) + ": there is no such executable file"
                    + (program.contains("/") ? "" : " on the PATH")
                    + ". COMMAND is run as given; for shell syntax, write: -- sh -c 'SCRIPT'");
        }
        var unused = Session.launcher();
        return this;
    }
}
