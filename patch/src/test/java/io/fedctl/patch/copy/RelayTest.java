package io.fedctl.patch.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
    @Test
    void startsTheReceiverThatTheSourceAsksFor() throws Refusal {
        assertThat(Relay.serverArguments("rsync --server -lHogDtpAXrSze.iLsfxCIvu --delete . ./"))
                .containsExactly("--server", "-lHogDtpAXrSze.iLsfxCIvu", "--delete", ".", "./");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Welcome!",
                "rsync --server --sender -re.i . ./",
                "rsync --server -re.i . /other",
                "rsync --server -re.i --log-file=x . ./"
            })
    void startsNothingElse(String command) {
        assertThatThrownBy(() -> Relay.serverArguments(command)).isInstanceOf(Refusal.class);
    }
}
