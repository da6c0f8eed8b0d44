package io.fedctl.cli.flags;

import io.fedctl.api.text.Source;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.history.History;
import java.io.InputStream;
import java.nio.file.Path;

/** What a command reads from, writes to and is stopped by. */
public record ProcessIo(InputStream in, Terminal terminal, Environment environment, Cancellation cancellation) {
    /** A user's file, or standard input for {@code -}. */
    public Source read(String file) {
        return file.equals("-") ? UserFiles.read("stdin", in) : UserFiles.read(Path.of(file));
    }

    public History history() {
        return History.of(environment);
    }
}
