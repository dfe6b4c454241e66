"""The kinds of proof, one a file. A new kind joins the others in `clearest`, and gets its words in `proof.wording`."""
