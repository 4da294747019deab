<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="loose" tilewidth="576" tileheight="576" tilecount="12" columns="4">
 <image source="loose.png" width="2304" height="1728" />
</tileset>
