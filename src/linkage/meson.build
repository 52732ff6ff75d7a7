# sources to come
