from scripts.clientgen import CLIENT, generate

generate(CLIENT)
