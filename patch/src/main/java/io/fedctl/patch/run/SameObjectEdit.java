package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;

/** An edit that refuses an object which only has the name of the one in a report. */
public record SameObjectEdit(String uid, Edit edit) implements Edit {
    @Override
    public Change apply(Resource object) {
        if (!object.uid().equals(uid)) {
            throw new FedctlException(object + " is not the one in the report: its uid is " + Words.quote(object.uid())
                    + ", not " + Words.quote(uid) + ". It was created anew since");
        }
        return edit.apply(object);
    }
}
