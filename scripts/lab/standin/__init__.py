"""A STAND-IN for Karmada v1.18's own programs, before a real kube-apiserver and real members. It shares no code with fedctl.

docs/testing.md says what it leaves out.
"""
