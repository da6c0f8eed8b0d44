package io.fedctl.cli.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.diagnosis.Explanation;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.diagnosis.Status;
import io.fedctl.api.report.AnswerJson;
import io.fedctl.patch.history.Verification;
import io.fedctl.patch.history.VerificationJson;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Prints the answer to a question about a fleet, in the chosen format. */
public record AnswerPrinter(Page page, Format format) {
    public void print(Status status) {
        if (format == Format.PROMETHEUS) {
            page.verbatim(StatusMetrics.text(status));
        } else {
            print(status, StatusView::print, StatusView::markdown, AnswerJson::of);
        }
    }

    public void print(Explanation explanation) {
        print(explanation, ExplanationView::print, ExplanationView::markdown, AnswerJson::of);
    }

    public void print(Resilience resilience) {
        print(resilience, ResilienceView::print, ResilienceView::markdown, AnswerJson::of);
    }

    public void print(Verification verification) {
        print(verification, VerificationView::print, VerificationView::markdown, VerificationJson::toJson);
    }

    private <T> void print(
            T answer, BiConsumer<T, Page> text, BiConsumer<T, MarkdownWriter> markdown, Function<T, JsonNode> json) {
        if (format.isDocument()) {
            format.print(json.apply(answer), page);
        } else if (format == Format.MARKDOWN) {
            markdown.accept(answer, new MarkdownWriter(page));
        } else {
            text.accept(answer, page);
        }
    }
}
