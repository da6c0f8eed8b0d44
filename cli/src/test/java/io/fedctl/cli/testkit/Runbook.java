package io.fedctl.cli.testkit;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the sections of docs/runbooks.md. */
public final class Runbook {
    private static final String PAGE = Checkout.read(Checkout.ROOT.resolve("docs/runbooks.md"));
    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern STATUS = Pattern.compile("# exits (\\d+)$");

    private Runbook() {}

    /** Runs a section's commands, each of which must exit as its comment says, and returns all that they printed. */
    public static String follow(String title, Function<String, Ran> shell) {
        String section = PAGE.split("## " + title + "\n")[1].split("\n## ")[0];
        StringBuilder printed = new StringBuilder();
        BLOCK.matcher(section)
                .results()
                .flatMap(block -> block.group(1).replace("\\\n", "").lines())
                .forEach(line -> {
                    Matcher status = STATUS.matcher(line);
                    Ran ran = shell.apply(line.replaceFirst(" #.*", ""));
                    ran.exited(status.find() ? Integer.parseInt(status.group(1)) : 0);
                    printed.append(ran.err()).append(ran.out());
                });
        return printed.toString();
    }
}
