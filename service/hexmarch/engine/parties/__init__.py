"""Several parties in one campaign: forming, joining and ending them, and what each means to the others."""
