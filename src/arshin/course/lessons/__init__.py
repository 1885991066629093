"""Each lesson's exercises, quiz, explorers and figures; the text is in its notebook."""
