"""Who plays a job."""
