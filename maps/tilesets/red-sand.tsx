<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="red-sand" tilewidth="48" tileheight="48" tilecount="144" columns="12">
 <image source="red-sand.png" width="576" height="576" />
</tileset>
