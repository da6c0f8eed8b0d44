"""Uses the shop as its customers would, and counts what goes wrong. It knows nothing of fedctl or of Kubernetes.

    client   sends the requests, and reads acknowledged writes back
    tally    counts failures, gaps and moments with two writers
"""
