package io.fedctl.cli.flags;

import java.util.List;
import picocli.CommandLine;

/** The commands that there are. */
public interface CommandTable {
    List<String> names();

    /** The parser of a command; for an empty name, of the root. */
    CommandLine parser(String name);
}
