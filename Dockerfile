# The workbench and the workers of compose.yaml.
FROM python:3.12-slim
ENV BHASHYA_HOME=/data PYTHONUNBUFFERED=1
RUN useradd --create-home bhashya && install --directory --owner bhashya /data
COPY . /app
WORKDIR /app
RUN grep '==' requirements.txt >/tmp/pins.txt && pip install --no-cache-dir --constraint /tmp/pins.txt .
USER bhashya
WORKDIR /home/bhashya
ENTRYPOINT ["bhashya"]
